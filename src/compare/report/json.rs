//! The report as JSON.

use serde_json::{Value, json};

use super::{Report, TUTORIAL_CAVEAT};
use crate::compare::Scorecard;
use crate::compare::parting::{Outcome, Pair, Parting};
use crate::compare::scorecard::rounded;
use crate::game::Backend;

impl Report {
    pub fn json(&self) -> Value {
        let mut all = json!({ "answer": self.answer_json(), "notes": [TUTORIAL_CAVEAT] });
        if let Some(run) = &self.run {
            all["rows"] = rows(&run.scorecard());
            all["tuning"] = run.tunings_in_words().into();
            all["made_on"] = run.made_on.iter().map(|it| it.name()).collect();
            all["partings"] = run.pairs.iter().map(pair).collect();
        }
        if let Some(scorecard) = &self.scorecard {
            all["rows"] = rows(scorecard);
            all["tuning"] = self.measured_with().into();
        }
        if let Some(costs) = &self.costs {
            all["costs"] = json!({ "methods": [costs.method] });
            for (i, backend) in Backend::ALL.into_iter().enumerate() {
                all["costs"][backend.name()] =
                    json!({ "tick_seconds": costs.tick[i], "load_seconds": costs.load[i] });
            }
        }
        all
    }

    fn answer_json(&self) -> Value {
        let (own, levels) = (self.answer.own.as_ref(), self.answer.levels.iter());
        let levels =
            levels.map(|it| json!({ "map": it.name, "engine": it.wins[0], "stepper": it.wins[1] }));
        let mut answer =
            json!({ "choice": own.map(|it| it.0.name()), "levels": Value::from_iter(levels) });
        let general = self.scorecard.as_ref().map(Scorecard::advice);
        for advice in own
            .map(|it| &it.1)
            .into_iter()
            .chain(general.iter().flatten())
        {
            let reasons = advice.reasons.iter();
            let reasons = reasons.map(|it| json!({ "reason": it.words, "figures": it.figures }));
            answer[advice.key] = reasons.collect();
        }
        answer
    }
}

fn rows(scorecard: &Scorecard) -> Value {
    let rows = scorecard.rows.iter().map(|row| {
        let [engine, stepper, tutorial] = row.figures;
        json!({
            "scene": row.scene, "measure": row.measure.name, "unit": row.measure.unit,
            "engine": engine, "stepper": stepper, "tutorial": tutorial,
        })
    });
    rows.collect()
}

fn pair(pair: &Pair) -> Value {
    let positions = |parting: &Parting| parting.positions.map(|at| [at.x, at.y]);
    let parting = |it: &Parting| {
        json!({
            "tick": it.tick, "positions": positions(it), "rejoins": it.rejoins,
            "furthest": rounded(it.furthest), "furthest_at": it.furthest_at,
        })
    };
    let outcome = |it: &Outcome| {
        json!({
            "tick": it.tick, "backend": it.backend.name(), "event": it.names()[0],
            "position": [it.position.x, it.position.y], "other_at": it.other_at,
            "parted_at": it.parting.map(|parting| pair.partings[parting].tick),
        })
    };
    json!({
        "backends": pair.backends.map(Backend::name),
        "tick": pair.partings.first().map(|first| first.tick),
        "positions": pair.partings.first().map(positions),
        "apart": pair.partings.iter().map(parting).collect::<Value>(),
        "outcomes": pair.outcomes.iter().map(outcome).collect::<Value>(),
    })
}
