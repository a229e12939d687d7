//! What names such as `var.x`, `local.y` and `module.z.out` stand for.

use compact_str::CompactString;
use hcl_edit::expr::{Expression as Hcl, TraversalOperator};

use super::instances::Instance;
use super::modules::ModuleId;
use super::objects::Repetition;
use super::term::Data;
use super::types::Kind;
use super::values::Typing;
use super::{Evaluator, Name, Origin, Scope, Term};
use crate::plan::{InstanceKey, Mode, ModuleCall, ModuleStep};
use crate::source::body::Body;
use crate::source::module::mode_of;
use crate::source::traversal::{Operators, split_name};

/// The steps that one instance of a module takes.
const INSTANCE_COST: usize = 20;

impl<'a> Evaluator<'a> {
    /// The value that a traversal starts with, and the operators that are left to apply.
    pub(super) fn resolve<'e>(
        &mut self,
        root: &str,
        operators: Operators<'e>,
        scope: &mut Scope,
    ) -> Option<(Term, Operators<'e>)> {
        if let Some((_, term)) = scope.variables.iter().rev().find(|(name, _)| name == root) {
            return Some((term.clone(), operators));
        }
        let (module, (name, rest)) = (scope.module?, split_name(operators)?);
        let term = match (root, name) {
            ("var", _) => self.variable(module, name),
            ("local", _) => self.local(module, name),
            ("module", _) => return Some(self.call_reference(module, name, rest)),
            ("path", "module") => Term::text(&self.modules.get(module).called?.path),
            ("path", "root") => Term::text("."),
            ("path" | "terraform" | "tofu" | "self" | "count" | "each", _) => return None,
            ("data" | "ephemeral", _) => {
                let (second, rest) = split_name(rest)?;
                return Some((self.resource(module, mode_of(root), name, second), rest));
            }
            _ => self.resource(module, Mode::Managed, root, name),
        };
        Some((term, rest))
    }

    /// The values behind the references that the plan lists for one expression.
    pub(super) fn referenced(&mut self, references: &[CompactString], scope: &mut Scope) -> Term {
        let is_prefix = |whole: &str, start: &str| {
            whole
                .strip_prefix(start)
                .is_some_and(|rest| rest.starts_with(['.', '[']))
        };
        let is_keyed = references
            .iter()
            .any(|reference| ["count.index", "each.key"].contains(&reference.as_str()));
        let mut terms = Vec::new();
        for (position, reference) in references.iter().enumerate() {
            if position > 0 && is_prefix(&references[position - 1], reference) {
                continue;
            }
            let term = hcl_edit::parser::parse_expr(reference)
                .map_or(Term::cut_short(), |parsed| self.evaluate(&parsed, scope));
            // `a.b[count.index].c` is listed as `a.b` and `count.index`.
            let own = scope
                .key
                .as_ref()
                .filter(|_| is_keyed)
                .map(|key| term.index(&key.into()));
            terms.push(own.filter(|own| !own.is_error()).unwrap_or(term));
        }
        Term::references(terms)
    }

    /// The changes of the instances that a reference to a resource covers.
    pub(super) fn changes_named(
        &mut self,
        reference: &Hcl,
        scope: &mut Scope,
    ) -> Option<Vec<usize>> {
        let traversal = reference.as_traversal()?;
        let (resource_type, (name, rest)) = (
            traversal.expr.as_variable()?,
            split_name(&traversal.operators)?,
        );
        let key = self.leading_key(rest, scope);
        let instances = self.instances();
        let found = instances.of_resource(
            &self.modules.get(scope.module?).steps,
            Mode::Managed,
            resource_type,
            name,
        )?;
        let named: Vec<&Instance<'_>> = match key {
            Some(key) => {
                let key = key.as_text()?;
                let counted = || found.get(&Some(InstanceKey::Count(key.parse().ok()?)));
                vec![
                    found
                        .get(&Some(InstanceKey::Each(key.into())))
                        .or_else(counted)?,
                ]
            }
            None => found.values().collect(),
        };
        let changing = |instance: &&Instance<'_>| {
            if let Instance::Changing(index, _) = instance {
                Some(*index)
            } else {
                None
            }
        };
        self.spend(named.len())
            .then(|| named.iter().filter_map(changing).collect())
    }

    fn leading_key(&mut self, operators: Operators<'_>, scope: &mut Scope) -> Option<Term> {
        match operators.first()?.value() {
            TraversalOperator::Index(key) => Some(self.evaluate(key, scope)),
            TraversalOperator::LegacyIndex(index) => Some(Term::integer(*index.value())),
            _ => None,
        }
    }

    fn local(&mut self, module: ModuleId, name: &str) -> Term {
        self.cached(module, Name::Local(name.into()), |this| {
            let mut scope = Scope::of(module);
            match this
                .modules
                .get(module)
                .called
                .and_then(|called| called.module.locals.get(name))
            {
                Some(local) => this
                    .evaluate(&local.expression, &mut scope)
                    .with(&this.trust(&scope)),
                None if this.has_source(Some(module)) => Term::cut_short(),
                None => Term::references(Vec::new())
                    .with(&Origin::marked(|origin| origin.hidden = true)),
            }
        })
    }

    pub(super) fn variable(&mut self, module: ModuleId, name: &str) -> Term {
        self.cached(module, Name::Variable(name.into()), |this| {
            let place = this.modules.get(module);
            let declaration = place
                .called
                .and_then(|called| called.module.variables.get(name));
            let variable = place.config.and_then(|config| config.variables.get(name));
            let default = variable.map(|variable| &variable.default);
            // A default, and what a root module is given, are literals until the declared type converts them.
            let typing = if declaration.is_some() {
                Typing::Literal
            } else {
                Typing::Unseen
            };
            let term = |value| typing.term(value);
            let given = match place.parent.zip(place.steps.last().cloned()) {
                Some((parent, step)) => this.input(parent, &step, name),
                None => Some(
                    this.plan
                        .variables
                        .get(name)
                        .map_or(Data::Opaque.into(), term),
                ),
            };
            let nullable = declaration.and_then(|body| body.expression("nullable"));
            let is_nullable =
                nullable.is_none_or(|flag| super::evaluate_alone(flag).as_bool() != Some(false));
            let value = match given {
                Some(given) if is_nullable || !given.is_null() => given,
                null => default
                    .map_or(Data::Opaque.into(), term)
                    .with(&null.unwrap_or_default().origin),
            };
            let is_sensitive =
                variable.is_some_and(|variable| variable.sensitive || variable.ephemeral);
            this.typed(value, declaration, module)
                .with(&Origin::marked(|origin| origin.sensitive = is_sensitive))
        })
    }

    /// A value as the `type` of its `variable` or `output` block converts it.
    fn typed(&mut self, value: Term, block: Option<&Body>, module: ModuleId) -> Term {
        let typed = match block.and_then(|body| body.expression("type")) {
            Some(constraint) => self.constrain(&value, constraint),
            None => value,
        };
        typed.with(&self.trust(&Scope::of(module)))
    }

    fn call_block(
        &self,
        module: ModuleId,
        name: &str,
    ) -> Option<(Option<&'a Body>, &'a ModuleCall)> {
        let place = self.modules.get(module);
        Some((
            place
                .called
                .and_then(|called| called.module.calls.get(name)),
            place.config?.module_calls.get(name)?,
        ))
    }

    fn call_collection(&mut self, module: ModuleId, name: &str) -> Term {
        let Some((body, config)) = self.call_block(module, name) else {
            return Term::cut_short();
        };
        self.cached(module, Name::CallCollection(name.into()), |this| {
            this.meta_argument(module, body, "for_each", &config.for_each_expression)
        })
    }

    /// What a module call passes for one variable, if anything.
    fn input(&mut self, parent: ModuleId, step: &ModuleStep, name: &str) -> Option<Term> {
        let Some((body, config)) = self.call_block(parent, &step.name) else {
            return Some(Term::cut_short());
        };
        let mut scope = self.instance_scope(parent, step.key.as_ref(), |this| {
            this.call_collection(parent, &step.name)
        });
        match body.and_then(|body| body.expression(name)) {
            Some(expression) => Some(
                self.evaluate(expression, &mut scope)
                    .with(&self.trust(&scope)),
            ),
            None => Some(self.outline(config.expressions.get(name)?, &mut scope)),
        }
    }

    fn output(&mut self, module: ModuleId, name: &str) -> Term {
        self.cached(module, Name::Output(name.into()), |this| {
            let place = this.modules.get(module);
            let Some(output) = place.config.and_then(|config| config.outputs.get(name)) else {
                return Data::Error.into();
            };
            let body = place
                .called
                .and_then(|called| called.module.outputs.get(name));
            let value = this.meta_argument(module, body, "value", &output.expression);
            this.typed(value, body, module)
                .with(&Origin::marked(|origin| {
                    origin.sensitive = output.sensitive
                }))
        })
    }

    /// One output is evaluated alone where it can be, since two modules may each use an output of the other.
    fn call_reference<'e>(
        &mut self,
        module: ModuleId,
        name: &str,
        operators: Operators<'e>,
    ) -> (Term, Operators<'e>) {
        let Some((body, config)) = self.call_block(module, name) else {
            return (Term::cut_short(), operators);
        };
        let repetition =
            Repetition::of(body, &config.count_expression, &config.for_each_expression);
        if let (Repetition::Single, Some((output, rest))) = (repetition, split_name(operators)) {
            let child = self.modules.child(
                module,
                ModuleStep {
                    name: name.into(),
                    key: None,
                },
            );
            return (self.output(child, output), rest);
        }
        let whole = self.cached(module, Name::Call(name.into()), |this| {
            let keys = this.call_keys(module, name, repetition);
            let instance = |key: Option<InstanceKey>| {
                let child = this.modules.child(
                    module,
                    ModuleStep {
                        name: name.into(),
                        key: key.clone(),
                    },
                );
                (
                    key,
                    Term::object(
                        config
                            .module
                            .outputs
                            .keys()
                            .map(|output| (output.into(), this.output(child, output)))
                            .collect(),
                    ),
                )
            };
            let instances = repetition.gather(keys.into_iter().map(instance).collect());
            // Terraform gives a list or a map of instances whose outputs declare their types.
            match (&instances.data, repetition) {
                (Data::Sequence(all), _) => Term::sequence(all.items.clone(), Kind::Indexed),
                (Data::Mapping(all), Repetition::ForEach) => {
                    Term::mapping(all.items.clone(), Kind::Unseen)
                }
                _ => instances,
            }
        });
        (whole, operators)
    }

    /// The plan names only the instances that hold an object, so the call's own arguments come first.
    fn call_keys(
        &mut self,
        module: ModuleId,
        name: &str,
        repetition: Repetition,
    ) -> Vec<Option<InstanceKey>> {
        let evaluated: Option<Vec<InstanceKey>> = match repetition {
            Repetition::Single => return vec![None],
            Repetition::Count => self.call_block(module, name).and_then(|(body, config)| {
                let count = self
                    .meta_argument(module, body, "count", &config.count_expression)
                    .as_index()?;
                self.spend(count.saturating_mul(INSTANCE_COST))
                    .then(|| (0..count).map(InstanceKey::Count).collect())
            }),
            Repetition::ForEach => {
                self.call_collection(module, name)
                    .entries()
                    .and_then(|entries| {
                        let keys = entries
                            .iter()
                            .map(|(key, _)| Some(InstanceKey::Each(key.as_text()?.into())));
                        self.spend(entries.len() * INSTANCE_COST)
                            .then(|| keys.collect())?
                    })
            }
        };
        let planned = || {
            self.instances()
                .keys_of_call(&self.modules.get(module).steps, name)
        };
        evaluated
            .unwrap_or_else(planned)
            .into_iter()
            .map(Some)
            .collect()
    }
}
