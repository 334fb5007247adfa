use super::*;
use crate::draw::Figure;
use crate::draw::palette::{GOOD, INK};

const SIZE: Point = Point::new(600.0, 300.0);

#[test]
fn a_million_points_become_a_thousand_and_keep_their_peaks() {
    let value = |x: u32| match x {
        333_333 => 9.0,
        777_777 => -4.0,
        _ => f64::from(x % 7) / 7.0,
    };
    let series = Series::new("noise", GOOD, (0..1_000_000).map(|x| [x.into(), value(x)]));
    let chart = Chart { series: vec![series], ..Chart::default() };
    let ChartLayout { picture, x, y, .. } = chart.lay_out(SIZE, [0.0; 2]);
    let lines =
        picture.figures.iter().filter_map(|it| if let Figure::Line { points, .. } = it { Some(points) } else { None });
    let line = lines.max_by_key(|points| points.len()).unwrap();
    assert!((500..=1200).contains(&line.len()), "{}", line.len());
    for at in [0, 333_333, 777_777, 999_999] {
        assert!(line.contains(&Point::new(x.at(at.into()), y.at(value(at)))), "{at}");
    }
}

#[test]
fn a_crowded_legend_stays_inside_and_leaves_room_to_plot() {
    let series =
        (0..40).map(|index| Series::counted(&format!("series {}", index / 2), INK, [Some(1.0), Some(f32::NAN)]));
    let chart = Chart { title: "crowd".into(), series: series.collect(), ..Chart::default() };
    let ChartLayout { picture, y, .. } = chart.lay_out(Point::new(240.0, 160.0), [0.0, 30.0]);
    let keys: Vec<_> = picture.words().filter(|text| text.words.starts_with("series")).collect();
    assert!(keys.len() > 2 && keys.windows(2).all(|pair| pair[0].words != pair[1].words));
    assert!(keys.iter().all(|key| key.at.x + SMALL.width(&key.words) <= 240.0 && key.at.y < y.ends[1]));
    assert!(y.ends[0] - y.ends[1] > 70.0 && picture.words().any(|text| text.words == "…"));
}

#[test]
fn a_table_holds_every_point_and_no_formula() {
    let band = Series { spreads: vec![0.5], ..Series::counted("", INK, [Some(0.1)]) };
    let series = vec![Series::counted("=1+1", GOOD, [Some(2.0), None, Some(-3.0)]), band];
    let (chart, mut bytes) =
        (Chart { title: "reward".into(), unit: "games".into(), series, ..Chart::default() }, Vec::new());
    chart.tabulate(&mut Table::from_writer(&mut bytes)).unwrap();
    let expected = "series,games,value,spread\n'=1+1,0,2,\n'=1+1,2,-3,\nreward,0,0.1,0.5\n";
    assert_eq!(String::from_utf8(bytes).unwrap(), expected);
}
