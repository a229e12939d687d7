//! The values of resources and data sources.

use std::rc::Rc;
use std::sync::Arc;

use super::instances::{Instance, Instances};
use super::modules::ModuleId;
use super::term::Data;
use super::{Evaluator, Name, Origin, Scope, Term};
use crate::plan::{Action, Address, Change, Expression, InstanceKey, Mode};
use crate::rules::Yields;
use crate::source::body::Body;
use crate::value::Value;

/// How many objects of a type are searched for a twin.
const MAX_TWINS: usize = 50;

impl<'a> Evaluator<'a> {
    pub(super) fn instances(&self) -> Rc<Instances<'a>> {
        self.instances
            .get_or_init(|| Rc::new(Instances::new(self.plan)))
            .clone()
    }

    /// A resource with all of its instances.
    pub(super) fn resource(
        &mut self,
        module: ModuleId,
        mode: Mode,
        resource_type: &str,
        name: &str,
    ) -> Term {
        self.cached(
            module,
            Name::Resource(mode, resource_type.into(), name.into()),
            |this| {
                let (instances, place) = (this.instances(), this.modules.get(module));
                let config = place
                    .config
                    .and_then(|config| config.resource(mode, resource_type, name));
                let body = place
                    .called
                    .and_then(|called| called.module.resource(mode, resource_type, name));
                let Some(config) = config.filter(|_| mode != Mode::Ephemeral) else {
                    return Data::Opaque.into();
                };
                let found = instances
                    .of_resource(&place.steps, mode, resource_type, name)
                    .into_iter()
                    .flatten();
                let found = found.map(|(key, instance)| (key.clone(), this.instance(*instance)));
                Repetition::of(body, &config.count_expression, &config.for_each_expression)
                    .gather(found.collect())
            },
        )
    }

    /// Adds to a term that passed a hidden local value all the changes that may feed it.
    pub(crate) fn widen(&mut self, term: Term, changes: Option<&[usize]>) -> Term {
        let Some(changes) = changes else {
            return Term::failed([&term]);
        };
        if !matches!(term.data, Data::References(_)) {
            return term.with(&Origin::changes_of(changes.to_vec()));
        }
        let plan = self.plan;
        let one = |index: &usize| {
            let address = &plan.changes[*index].address;
            let Some(module) = self.modules.at(&address.module) else {
                return Term::cut_short();
            };
            let all = self.resource(module, address.mode, &address.resource_type, &address.name);
            address
                .key
                .as_ref()
                .map_or(all.clone(), |key| all.index(&key.into()))
        };
        Term::references(changes.iter().map(one).chain([term]).collect())
    }

    fn instance(&mut self, instance: Instance<'a>) -> Term {
        match instance {
            Instance::Unchanged(object) => object.values().into(),
            Instance::Changing(index, _) if self.plan.changes[index].action == Action::Read => {
                self.deferred_read(index)
            }
            Instance::Changing(index, old) => with_old_values(
                &self.plan.changes[index].after,
                Some(old),
                &Origin::changes_of(vec![index]),
            ),
        }
    }

    /// A read has no old result, so only a rule can say what it will give.
    fn deferred_read(&mut self, index: usize) -> Term {
        let (change, origin) = (&self.plan.changes[index], Origin::changes_of(vec![index]));
        let planned = with_old_values(&change.after, None, &origin);
        let rules = self
            .rules
            .map(|rules| rules.yields(&change.address))
            .unwrap_or_default();
        let Some(mut members) = planned.as_members().filter(|_| !rules.is_empty()).cloned() else {
            return planned;
        };
        let mut scope = self.rule_scope(change);
        for (_, yields) in rules.iter().rev() {
            for name in yields.attributes() {
                if change.after.get(name) == Some(&Value::Unknown) {
                    members.insert(
                        name.into(),
                        self.formula(yields, name, &mut scope).with(&origin),
                    );
                }
            }
        }
        Term::map(members)
    }

    /// What a rule says that the provider will compute for one attribute of a change.
    pub(crate) fn yielded(&mut self, change: &Change, yields: &Arc<Yields>, name: &str) -> Term {
        self.extend_budget();
        let mut scope = self.rule_scope(change);
        self.formula(yields, name, &mut scope)
    }

    fn formula(&mut self, yields: &Arc<Yields>, name: &str, scope: &mut Scope) -> Term {
        let Some(expression) = yields.formula(name) else {
            return Data::Opaque.into();
        };
        let term = self.evaluate(expression, scope);
        let data = match &term.data {
            Data::Error | Data::Null => Data::Opaque,
            _ if yields.same.is_none() => return term,
            Data::Text(text) => Data::Predicted(text.clone(), yields.clone()),
            _ => Data::Opaque,
        };
        Term {
            data,
            origin: term.origin(),
        }
    }

    /// The variables of a `yields` expression.
    fn rule_scope(&mut self, change: &Change) -> Scope {
        let planned = change.after.as_map().into_iter().flat_map(|map| map.iter());
        let argument = |(name, value): (&str, &Value)| match value.has_unknown() {
            true => (name.into(), self.planned_argument(change, name)),
            false => (name.into(), value.into()),
        };
        let arguments = Term::map(planned.map(argument).collect());
        let variables = [
            ("self", arguments),
            ("prior", (&change.before).into()),
            ("provider", self.provider(&change.address)),
            (
                "twin",
                self.twin(&change.address)
                    .map_or(Data::Opaque.into(), Term::from),
            ),
        ];
        Scope {
            variables: variables.map(|(name, term)| (name.into(), term)).into(),
            ..Scope::default()
        }
    }

    /// The result of a data source of the same type and provider that was read while planning.
    fn twin(&self, address: &Address) -> Option<&'a Value> {
        let configuration = self
            .plan
            .configuration
            .as_ref()
            .filter(|_| address.mode == Mode::Data)?;
        let provider = |address| {
            configuration
                .resource(address)
                .map_or("", |block| &block.provider_config_key)
        };
        let mut candidates = self
            .plan
            .state
            .of_type(&address.resource_type)
            .take(MAX_TWINS);
        let twin = candidates.find(|other| {
            other.address.mode == Mode::Data
                && other.address != *address
                && provider(&other.address) == provider(address)
        })?;
        Some(twin.values())
    }
}

impl From<&InstanceKey> for Term {
    fn from(key: &InstanceKey) -> Self {
        match key {
            InstanceKey::Count(index) => Self::integer(index),
            InstanceKey::Each(key) => Self::text(key),
        }
    }
}

/// How a resource or module block makes instances.
#[derive(Clone, Copy)]
pub(super) enum Repetition {
    Single,
    Count,
    ForEach,
}

impl Repetition {
    /// The plan leaves out an argument that is a call with no references, so the source is asked too.
    pub(super) fn of(
        body: Option<&Body>,
        count: &Option<Expression>,
        for_each: &Option<Expression>,
    ) -> Self {
        let has = |argument| body.is_some_and(|body| body.arguments.contains_key(argument));
        if count.is_some() || has("count") {
            Self::Count
        } else if for_each.is_some() || has("for_each") {
            Self::ForEach
        } else {
            Self::Single
        }
    }

    /// Instances, sorted by key, as one value: a single object, a list or a map.
    pub(super) fn gather(self, instances: Vec<(Option<InstanceKey>, Term)>) -> Term {
        let element = |(position, (key, term)): (usize, &(_, Term))| {
            (*key == Some(InstanceKey::Count(position))).then(|| term.clone())
        };
        let member = |(key, term): &(Option<InstanceKey>, Term)| match key {
            Some(InstanceKey::Each(key)) => Some((key.clone(), term.clone())),
            _ => None,
        };
        let gathered = match (&instances[..], self) {
            ([(None, only)], _) => Some(only.clone()),
            ([], Self::Single) => None,
            ([], Self::Count) | ([(Some(InstanceKey::Count(_)), _), ..], _) => instances
                .iter()
                .enumerate()
                .map(element)
                .collect::<Option<_>>()
                .map(Term::list),
            _ => instances
                .iter()
                .map(member)
                .collect::<Option<_>>()
                .map(Term::map),
        };
        gathered.unwrap_or_else(|| Term::failed(instances.iter().map(|(_, term)| term)))
    }
}

/// `new`, with the old value at each unknown place.
fn with_old_values(new: &Value, old: Option<&Value>, origin: &Origin) -> Term {
    match new {
        Value::Unknown => old.map_or(Data::Opaque.into(), Term::from).with(origin),
        Value::List(items) => {
            let old = |index| old?.as_list()?.get(index);
            Term::list(
                items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| with_old_values(item, old(index), origin))
                    .collect(),
            )
        }
        Value::Map(map) => {
            let member = |(key, member): (&str, _)| {
                (
                    key.into(),
                    with_old_values(member, old.and_then(|old| old.get(key)), origin),
                )
            };
            Term::map(map.iter().map(member).collect())
        }
        _ => new.into(),
    }
}
