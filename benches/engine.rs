//! The board, a playout and the search, on 9x9 and 19x19.

use criterion::Criterion;
use tengen::Workload;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let workloads = [
        ("board", Workload::UniformPlayout),
        ("playout", Workload::Playout),
        ("search with playouts", Workload::PlayoutSearch),
        ("search with the network", Workload::NetworkSearch),
    ];
    for (name, workload) in workloads {
        for lines in [9, 19] {
            let mut work = workload.prepare(lines).expect("the size is valid");
            criterion.bench_function(&format!("{name}/{lines}x{lines}"), |bencher| bencher.iter(&mut work));
        }
    }
    criterion.final_summary();
}
