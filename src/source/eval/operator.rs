//! Arithmetic, comparison and logic. Terraform computes with 512 bits, so only whole numbers are
//! worked out here; a rounded result could hide an edit.

use hcl_edit::expr::{BinaryOperator, UnaryOperator};

use super::Term;
use super::term::Data;

/// The most digits for which a float tells any two decimals apart.
const FLOAT_DIGITS: usize = 15;

/// A number as Terraform prints it.
pub(super) fn number(written: &str) -> Term {
    match (written.parse::<i128>(), short_decimal(written)) {
        (Ok(whole), _) => Term::integer(whole),
        (_, Some(decimal)) => Data::Number(decimal.to_string().into()).into(),
        _ => Data::Opaque.into(),
    }
}

pub(super) fn short_decimal(written: &str) -> Option<f64> {
    let is_short = written.bytes().filter(u8::is_ascii_digit).count() <= FLOAT_DIGITS;
    written
        .parse()
        .ok()
        .filter(|decimal: &f64| is_short && (decimal.is_normal() || *decimal == 0.0))
}

fn whole(term: &Term) -> Option<i128> {
    term.as_text()?.parse().ok()
}

pub(super) fn unary(operator: UnaryOperator, operand: &Term) -> Term {
    let result = match operator {
        UnaryOperator::Not => operand.as_bool().map(|flag| Data::Bool(!flag).into()),
        UnaryOperator::Neg => whole(operand)
            .and_then(i128::checked_neg)
            .map(Term::integer),
    };
    result.map_or_else(
        || Term::failed([operand]),
        |result: Term| result.with(&operand.origin),
    )
}

pub(super) fn binary(operator: BinaryOperator, left: &Term, right: &Term) -> Term {
    let arithmetic = |operation: fn(i128, i128) -> Option<i128>| {
        Some(Term::integer(operation(whole(left)?, whole(right)?)?))
    };
    let truth = |flag: Option<bool>| flag.map(|flag| Term::from(Data::Bool(flag)));
    let order = || short_decimal(left.as_text()?)?.partial_cmp(&short_decimal(right.as_text()?)?);
    // One side that settles the answer is enough, as in `x != null && x.enabled`.
    let logic = |settles: bool| match (left.as_bool(), right.as_bool()) {
        (Some(flag), _) | (_, Some(flag)) if flag == settles => Some(settles),
        (Some(_), Some(_)) => Some(!settles),
        _ => None,
    };
    let result = match operator {
        BinaryOperator::Plus => arithmetic(i128::checked_add),
        BinaryOperator::Minus => arithmetic(i128::checked_sub),
        BinaryOperator::Mul => arithmetic(i128::checked_mul),
        BinaryOperator::Mod => arithmetic(i128::checked_rem),
        BinaryOperator::Div => arithmetic(|a, b| (a.checked_rem(b)? == 0).then(|| a / b)),
        BinaryOperator::Eq => truth(equal(left, right)),
        BinaryOperator::NotEq => truth(equal(left, right).map(|equal| !equal)),
        BinaryOperator::Less => truth(order().map(|order| order.is_lt())),
        BinaryOperator::LessEq => truth(order().map(|order| order.is_le())),
        BinaryOperator::Greater => truth(order().map(|order| order.is_gt())),
        BinaryOperator::GreaterEq => truth(order().map(|order| order.is_ge())),
        BinaryOperator::And => truth(logic(false)),
        BinaryOperator::Or => truth(logic(true)),
    };
    result.map_or_else(
        || Term::failed([left, right]),
        |result| result.with(&Term::origin_of([left, right])),
    )
}

fn equal(left: &Term, right: &Term) -> Option<bool> {
    let is_something = |term: &Term| {
        !matches!(
            term.data,
            Data::Null | Data::Opaque | Data::Error | Data::References(_)
        )
    };
    if left.is_null() && is_something(right) || right.is_null() && is_something(left) {
        return Some(false);
    }
    Some(left.to_value()? == right.to_value()?)
}
