"""Tours and layouts, whose cost is a distance travelled."""

from itertools import combinations, pairwise

from unriddle import Model, all_different, circuit, element

from .family import Family


def street_distances(places):
    return [[abs(x - u) + abs(y - v) for u, v in places] for x, y in places]


def random_deliveries(rng, n, slack):
    """The windows lie around the times of a random tour, so that there is a solution."""
    distance = street_distances([divmod(place, 50) for place in rng.sample(range(2500), n)])
    arrival = [0] * n
    for here, there in pairwise([0, *rng.sample(range(1, n), n - 1)]):
        arrival[there] = arrival[here] + distance[here][there]
    return {
        "distance": distance,
        "opens": [max(0, time - rng.randint(0, slack)) for time in arrival],
        "closes": [time + rng.randint(0, slack) for time in arrival],
    }


def time_windows(distance, opens, closes):
    """The shortest tour from the depot, 0, that visits each place while it is open."""
    n = len(distance)
    model = Model()
    after = model.int_array("after", n, 0, n - 1)
    time = model.int_array("time", n, 0, max(closes))
    leg = [element(distance[i], after[i]) for i in range(n)]
    model.add(circuit(after), time >= opens, time <= closes, time[0] == 0)
    model.add((after[i] == 0) | (time[after[i]] >= time[i] + leg[i]) for i in range(n))
    model.minimize(sum(leg))
    return model


def random_flows(rng, n):
    flow = [[0] * n for _ in range(n)]
    for i, j in combinations(range(n), 2):
        flow[i][j] = flow[j][i] = rng.randint(1, 9) if rng.random() < 0.5 else 0
    sites = [divmod(place, 6) for place in rng.sample(range(36), n)]
    return {"flow": flow, "distance": street_distances(sites)}


def quadratic_assignment(flow, distance):
    """Give each facility a site, for the least sum of flow times distance."""
    n = len(flow)
    model = Model()
    site = model.int_array("site", n, 0, n - 1)
    model.add(all_different(site))
    apart = [d for row in distance for d in row]
    pairs = [(i, j) for i, j in combinations(range(n), 2) if flow[i][j]]
    model.minimize(sum(flow[i][j] * element(apart, site[i] * n + site[j]) for i, j in pairs))
    return model


TIME_WINDOWS = Family(random_deliveries, time_windows)
QUADRATIC_ASSIGNMENT = Family(random_flows, quadratic_assignment)
