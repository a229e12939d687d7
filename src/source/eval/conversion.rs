//! A variable's `type`, which converts its value and fills in optional attributes.

use hcl_edit::expr::{Expression as Hcl, Object};

use super::term::{Data, Members};
use super::{Evaluator, Scope, Term, operator};

/// `tostring`, `tonumber` or `tobool`, by the name of the type. Other types leave the value as it is.
pub(super) fn to_primitive(term: &Term, name: &str) -> Term {
    let converted = match (name, term.as_text()) {
        ("string", Some(text)) => Term::text(text),
        ("number", Some(text)) => operator::number(text),
        ("bool", Some(text)) => text.parse().map_or(Data::Opaque, Data::Bool).into(),
        // A number loses its leading zeros.
        ("number" | "bool", None)
            if !term.is_null() && !matches!(term.data, Data::References(_)) =>
        {
            Term::failed([term])
        }
        _ => return term.clone(),
    };
    converted.with(&term.origin)
}

impl Evaluator<'_> {
    pub(super) fn convert(&mut self, term: Term, constraint: &Hcl) -> Term {
        let call = match constraint {
            Hcl::Variable(name) => return to_primitive(&term, name),
            Hcl::FuncCall(call) => call,
            _ => return term,
        };
        let Some(inner) = call.args.get(0) else {
            return term;
        };
        if !self.spend(term.breadth()) {
            return Term::failed([&term]);
        }
        let mut items = |items: &[Term]| {
            items
                .iter()
                .map(|item| self.convert(item.clone(), inner))
                .collect()
        };
        let converted = match (call.name.name.as_str(), &term.data, inner) {
            ("optional", ..) => return self.convert(term, inner),
            ("list", Data::List(list) | Data::Set(list), _) => Term::list(items(&list.items)),
            ("set", Data::List(list) | Data::Set(list), _) => Term::set(items(&list.items)),
            ("map", Data::Map(map), _) => Term::map(
                map.items
                    .iter()
                    .map(|(key, member)| (key.clone(), self.convert(member.clone(), inner)))
                    .collect(),
            ),
            ("object", Data::Map(map), Hcl::Object(attributes)) => {
                self.convert_object(&map.items, attributes)
            }
            _ => return term,
        };
        converted.with(&term.origin)
    }

    fn convert_object(&mut self, members: &Members, attributes: &Object) -> Term {
        let mut converted = Members::new();
        for (key, constraint) in attributes.iter() {
            let Some(name) = key.as_ident() else {
                return Term::failed(members.values());
            };
            let mut member = members.get(name.as_str()).cloned().unwrap_or_default();
            let optional = constraint
                .expr()
                .as_func_call()
                .filter(|call| call.name.name.as_str() == "optional");
            if let Some(default) = optional
                .and_then(|call| call.args.get(1))
                .filter(|_| member.is_null())
            {
                member = self
                    .evaluate(default, &mut Scope::default())
                    .with(&member.origin);
            }
            converted.insert(
                name.as_str().into(),
                self.convert(member, constraint.expr()),
            );
        }
        Term::map(converted)
    }
}
