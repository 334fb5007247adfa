"""What `cargo bench --bench xcs` is timed against: xcsf (C, through its Python binding) on the multiplexer, one thread.

    pip install xcsf && python benches/xcs_peer.py 20 60000
"""
import json
import sys
import time

import numpy as np
import xcsf

bits, trials = int(sys.argv[1]), int(sys.argv[2])
address_bits = {6: 2, 11: 3, 20: 4, 37: 5}[bits]
xcs = xcsf.XCS(
    x_dim=bits, y_dim=1, n_actions=2, omp_num_threads=1, random_state=1, pop_init=False,
    pop_size={6: 400, 11: 1000, 20: 2000, 37: 5000}[bits], e0=0.01, alpha=0.1, beta=0.2, nu=5, set_subsumption=False,
    ea={"select_type": "tournament", "select_size": 0.4, "theta_ea": 25, "p_crossover": 0.8, "subsumption": True},
    action={"type": "integer"},
    condition={"type": "ternary", "args": {"bits": 1, "p_dontcare": 0.5}},
    prediction={"type": "constant"},
)
states = np.random.default_rng(1).integers(0, 2, (trials + 2000, bits)).astype(float)
addresses = (states[:, :address_bits] @ 2.0 ** np.arange(address_bits)[::-1]).astype(int)
answers = states[np.arange(len(states)), address_bits + addresses].astype(int).tolist()


def trial(index: int, explore: bool) -> bool:
    xcs.init_trial()
    xcs.init_step()
    right = xcs.decision(states[index], explore) == answers[index]
    xcs.update(float(right), True)
    xcs.end_step()
    xcs.end_trial()
    return right


began = time.perf_counter()
for index in range(trials):
    trial(index, explore=True)
seconds = time.perf_counter() - began
accuracy = sum(trial(trials + index, explore=False) for index in range(2000)) / 2000
print(json.dumps({"seconds": round(seconds, 2), "trials_per_second": round(trials / seconds), "accuracy": accuracy, "rules": xcs.pset_size()}))
