//! Names for commits that are short and still tell them apart.

use std::collections::BTreeSet;

use crate::render::picture::Lettering;

/// For a label under a chart, in pixels.
const ROOM: f32 = 88.0;

/// Each commit's name on the page, with full hashes cut to the length that git shows unless two would then be alike.
pub fn names<'a>(commits: &[&'a str]) -> Vec<&'a str> {
    let is_hash = |commit: &str| commit.len() >= 40 && commit.bytes().all(|byte| byte.is_ascii_hexdigit());
    let cut: Vec<&str> = commits.iter().map(|&commit| if is_hash(commit) { &commit[..7] } else { commit }).collect();
    if are_distinct(&cut) { cut } else { commits.to_vec() }
}

/// Each name's label under a chart: its end, its start, or what follows the start that all share, whichever first tells
/// them all apart. If none does, they are numbered.
pub fn labels(names: &[&str]) -> Vec<String> {
    let common =
        |shared: usize, name: &&str| names[0].chars().zip(name.chars()).take_while(|(a, b)| a == b).count().min(shared);
    let shared = names.iter().fold(usize::MAX, common);
    let rest = |name: &str| start(&format!("…{}", name.chars().skip(shared).collect::<String>()));
    let cuts: [&dyn Fn(&str) -> String; 3] = [&end, &start, &rest];
    let mut choices = cuts.into_iter().map(|cut| names.iter().map(|name| cut(name)).collect::<Vec<_>>());
    choices
        .find(|labels| are_distinct(labels))
        .unwrap_or_else(|| (1..=names.len()).map(|at| format!("#{at}")).collect())
}

fn start(name: &str) -> String {
    Lettering::SMALL.fit(name, ROOM)
}

fn end(name: &str) -> String {
    let backwards = |text: &str| text.chars().rev().collect::<String>();
    backwards(&start(&backwards(name)))
}

fn are_distinct<T: Ord>(all: &[T]) -> bool {
    all.iter().collect::<BTreeSet<_>>().len() == all.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_keeps_the_part_of_a_name_that_differs() {
        let long = "x".repeat(30);
        let of = |shape: &str| {
            let names = ["12", "34"].map(|part| shape.replace('*', &long).replace('?', part));
            labels(&names.each_ref().map(String::as_str))
        };
        assert_eq!(of("v?"), ["v12", "v34"]);
        for shape in ["*?", "?*", "*?*"] {
            assert!(of(shape)[0].contains("12") && of(shape)[1].contains("34"), "{:?}", of(shape));
        }
        assert_eq!(labels(&["a", &format!("{long}1{long}"), &format!("{long}2{long}")]), ["#1", "#2", "#3"]);
    }

    #[test]
    fn hashes_that_begin_alike_are_not_cut() {
        let [first, second, third] = ["a".repeat(40), "b".repeat(40), "a".repeat(39) + "b"];
        assert_eq!(names(&[&first, &second]), ["aaaaaaa", "bbbbbbb"]);
        assert_eq!(names(&[&first, &third]), [&first, &third]);
    }
}
