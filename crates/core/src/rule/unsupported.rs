//! The families that LifeViewer runs and we do not. A rule of one is refused by that name.

/// `name` has already failed to parse.
pub(super) fn family_of(name: &str) -> Option<&'static str> {
    let lower = name.to_ascii_lowercase();
    let starts_list = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()) && rest.contains([',', ';']);
    // After the last count: triangular neighbourhoods are L, LE, LV, LI and so on, and the tripod is HT.
    let has_sides = lower.starts_with(|c: char| c.is_ascii_digit() || "bs/".contains(c))
        && lower.contains(|c: char| c.is_ascii_digit());
    let ending = lower.trim_end_matches("history").trim_end_matches("super");
    let ends_with = |suffixes: &[&str]| {
        let is_after_counts = |rest: &str| rest.ends_with(|c: char| c.is_ascii_digit() || "sxyz/".contains(c));
        has_sides && suffixes.iter().any(|suffix| ending.strip_suffix(suffix).is_some_and(is_after_counts))
    };
    Some(match () {
        _ if lower.contains('|') => "an alternating rule",
        _ if lower.starts_with("2pca4") || lower.starts_with("pca_") => "a partitioned (PCA) rule",
        _ if ["m", "ms,d"].iter().any(|start| lower.strip_prefix(start).is_some_and(starts_list)) => "a Margolus rule",
        _ if ["bbm", "critters", "singlerotation", "tron"].contains(&&*lower) => "a Margolus rule",
        _ if ends_with(&["l", "le", "lv", "li", "lo", "lb", "lr"]) => "a triangular rule",
        _ if ends_with(&["ht"]) => "a tripod rule",
        _ => return None,
    })
}
