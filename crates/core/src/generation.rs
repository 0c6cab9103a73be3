use crate::limits::{self, MAX_GENERATION};
use crate::{Code, Error, Result, excerpt};

/// Reads a generation as people type it, exactly.
///
/// ```
/// use quadlife_core::parse_generation;
///
/// assert_eq!(["1,000,000", "1e6", "10^6", "0.001E9"].map(parse_generation), [const { Ok(1_000_000) }; 4]);
/// assert_eq!(parse_generation("2^63 - 1"), Ok(i64::MAX as u64));
/// assert!(["1,5", "1.5", "-1", "", "2^63", "1e999"].iter().all(|text| parse_generation(text).is_err()));
/// ```
pub fn parse_generation(text: &str) -> Result<u64> {
    let compact: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    let value = match compact.split_once('-') {
        Some((from, less)) => term(from)
            .zip(term(less))
            .and_then(|(from, less)| if from == u64::MAX { Some(from) } else { from.checked_sub(less) }),
        None => term(&compact),
    };
    let advice = "is not a generation: try a whole number such as 1000, 1,000,000, 1e9 or 2^30";
    let value = value.ok_or_else(|| Error::new(Code::Argument, format!("“{}” {advice}", excerpt(text))))?;
    if value > MAX_GENERATION { Err(limits::past_generations()) } else { Ok(value) }
}

/// Too large a value stops at `u64::MAX`.
fn term(text: &str) -> Option<u64> {
    let power = |base: u64, exponent: u64| base.saturating_pow(exponent.min(64) as u32);
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(power(whole(base)?, whole(exponent)?));
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return whole(text) };
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let decimals = decimals.trim_end_matches('0');
    let exponent = whole(exponent.strip_prefix('+').unwrap_or(exponent))?.checked_sub(decimals.len() as u64)?;
    Some(whole(&[units, decimals].concat())?.saturating_mul(power(10, exponent)))
}

/// Separators must mark thousands, since `1,5` means one and a half to many.
fn whole(text: &str) -> Option<u64> {
    let is_grouped =
        text.split([',', '_']).enumerate().all(|(i, group)| if i == 0 { !group.is_empty() } else { group.len() == 3 });
    let mut digits = text.chars().filter(|c| !matches!(c, ',' | '_'));
    digits
        .try_fold(0u64, |sum, c| Some(sum.saturating_mul(10).saturating_add(c.to_digit(10)?.into())))
        .filter(|_| is_grouped)
}
