//! Joins open lines that meet end to end. They stay open.

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::fixed_point::{self, Corner};
use super::simplify::{self, Mark};
use super::weld::Welder;
use crate::sorting;

/// The joined lines, each drawn from its left end, with their marks.
pub(super) fn join(mut lines: Vec<Vec<Corner>>, welder: Welder) -> Vec<(Vec<Corner>, Vec<Mark>)> {
    lines.retain(|line| line.len() >= 2);
    let end = |line: &[Corner]| line[line.len() - 1].at;
    for line in &mut lines {
        if end(line) < line[0].at {
            line.reverse();
        }
    }
    sorting::sort_by(&mut lines, Ord::cmp);
    lines.dedup();
    let starts = lines.iter().enumerate();
    let starts = starts.map(|(i, line)| GeomWithData::new(fixed_point::floats(line[0].at), i));
    let starts = RTree::bulk_load(starts.collect());
    let mut joined = Vec::new();
    for first in 0..lines.len() {
        let mut chain = std::mem::take(&mut lines[first]);
        let mut welded = vec![false; chain.len()];
        while let [.., before, last] = chain[..] {
            let heading = fixed_point::between(before.at, last.at);
            let straightness = |&i: &usize| {
                let leaves = fixed_point::between(lines[i][0].at, lines[i][1].at);
                heading.dot(&leaves.normalize())
            };
            let next = starts
                .locate_within_distance(fixed_point::floats(last.at), welder.reach.powi(2))
                .map(|start| start.data)
                .filter(|&i| !lines[i].is_empty() && welder.reaches(last.at, lines[i][0].at))
                .max_by(|a, b| straightness(a).total_cmp(&straightness(b)).then(b.cmp(a)));
            let Some(next) = next else {
                joined.push(simplify::line(&chain, &welded, welder));
                break;
            };
            let mut next = std::mem::take(&mut lines[next]);
            welded[chain.len() - 1] = next[0].at != last.at;
            if welder.firmness(last.at) >= welder.firmness(next[0].at) && next[1].at != last.at {
                next[0].at = last.at;
            }
            if next[0].at == before.at {
                next[0].at = last.at;
            }
            chain.pop();
            chain.extend(next);
            welded.resize(chain.len(), false);
        }
    }
    joined
}
