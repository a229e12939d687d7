//! The steps after the first name of a reference, such as `.a[0].b` in `var.a[0].b`.

use hcl_edit::Decorated;
use hcl_edit::expr::TraversalOperator;

pub(super) type Operators<'e> = &'e [Decorated<TraversalOperator>];

/// The attribute that the first operator names, and the other operators.
pub(super) fn split_name(operators: Operators<'_>) -> Option<(&str, Operators<'_>)> {
    let (first, rest) = operators.split_first()?;
    match first.value() {
        TraversalOperator::GetAttr(name) => Some((name.as_str(), rest)),
        _ => None,
    }
}
