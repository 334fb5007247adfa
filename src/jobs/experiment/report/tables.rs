//! The CSV files.

use crate::format::table::{Table, plain};
use crate::jobs::experiment::{PlannedRun, Results, RunOutcome};

/// A run that is missing or failed has a row too, with empty measures.
pub fn runs(table: &mut Table, results: &Results) -> csv::Result<()> {
    let keys = || results.plan.measures.iter().map(|measure| &measure.key);
    table.serialize(("condition", "seed", keys().map(|key| plain(key)).collect::<Vec<_>>(), "status"))?;
    results.entries.iter().try_for_each(|entry| {
        let measures: Vec<_> = keys().map(|key| entry.run()?.measures.get(key)).collect();
        let status = match entry.outcome {
            RunOutcome::Done(_) => "done",
            RunOutcome::Failed(_) => "failed",
            RunOutcome::Missing => "missing",
        };
        table.serialize((name(results, entry.condition), entry.seed, measures, status))
    })
}

pub fn curves(table: &mut Table, results: &Results) -> csv::Result<()> {
    table.write_record(["condition", "seed", "curve", "unit", "at", "value"])?;
    for run in results.entries.iter().filter_map(PlannedRun::run) {
        for curve in &results.plan.curves {
            let start = (plain(&run.condition), run.seed, plain(&curve.key), plain(&curve.unit));
            run.curves.get(&curve.key).into_iter().flatten().try_for_each(|point| table.serialize((&start, point)))?;
        }
    }
    Ok(())
}

pub fn comparisons(table: &mut Table, results: &Results) -> csv::Result<()> {
    table.write_record(["measure", "first", "second", "w", "effect", "p", "p_holm", "seeds", "difference"])?;
    for measure in &results.plan.measures {
        for test in results.comparisons(&measure.key) {
            let names = test.pair.map(|condition| name(results, condition));
            let figures = (test.w(), test.effect, test.p, test.adjusted, test.seeds, test.difference);
            table.serialize((plain(&measure.key), names, figures))?;
        }
    }
    Ok(())
}

fn name(results: &Results, condition: usize) -> String {
    plain(&results.plan.conditions[condition].name)
}
