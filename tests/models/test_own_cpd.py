"""A family of CPD that a user writes, with public names alone, works as a built-in one does."""

import json
import math
import pickle

import pytest
import sympy

import pgmsym as pg
from pgmsym import analysis, models
from pgmsym.formats import families
from pgmsym.formats.stored import from_data, to_data


class NoisyAnd(pg.CPD):
    """The child is on with the product of the chances of the parents that are off."""

    def __init__(self, child, parents, chances):
        super().__init__(child, parents, {"chances": chances})

    def row(self, given):
        on = math.prod(x for x, s in zip(self.parameters["chances"], given, strict=True) if not s)
        return [1 - on, on]


class ChainedAnd(NoisyAnd):
    def blocks(self, hidden):
        found, before = [], []
        for parent, x in zip(self.parents, self.parameters["chances"], strict=True):
            last = parent == self.parents[-1]
            link = self.child if last else hidden.add(f"{self.child}.{parent}", (0, 1))
            step = NoisyAnd(link, [*before, parent], [0] * len(before) + [x])
            found += step.within({**self.states, **hidden.states}, {}).blocks(hidden)
            before = [link]
        return found


class Given(pg.CPD):
    def __init__(self, function):
        self.function = function
        super().__init__("Y", "A", {"p": "p"})

    def row(self, given):
        return self.function(*given)


def gate(family=NoisyAnd, chances=("p", "1/3")):
    return pg.BayesianNetwork("A -> Y <- B", cpds=[family("Y", ["A", "B"], chances)])


both = pytest.mark.parametrize("family", [NoisyAnd, ChainedAnd])


@both
def test_it_answers_queries_and_claims(family):
    network = gate(family)
    assert network.prob("Y=1 | A=0, B=0") == sympy.Symbol("p") / 3
    assert pg.check("P(Y=1 | A=0, B=0) <= P(Y=1 | A=1, B=0)", network)
    refuted = pg.check("A _|_ Y | B", network)
    assert type(refuted.counterexample.cpds["Y"]) is family
    assert refuted.explain() and not pg.recheck(refuted.certificate)
    assert pg.check("A _|_ Y | B", network.subs({"p": 1}))
    assert analysis.spurious_edges(network.subs({"p": 0}), "A=0") == [("B", "Y")]


@both
def test_it_is_sampled(family):
    network = gate(family).subs({"p": "1/2", "theta_A(1)": 0, "theta_B(1)": 0})
    assert abs(pg.sample(network, 4000, seed=1).empirical().prob("Y=1") - 1 / 6) < 0.03


@both
def test_it_is_shown_and_copied(family):
    network = gate(family)
    assert str(network.cpds["Y"]) == str(analysis.to_table(network.cpds["Y"]))
    assert "<table" in network._repr_html_() and r"\frac{p}{3}" in network.latex()
    assert "until it is put" in family("Y", "A", ["p"])._repr_html_()
    assert eval(repr(network), {**vars(models), **globals()}) == network  # noqa: S307
    assert pickle.loads(pickle.dumps(network)) == network


@both
def test_it_serves_in_templates(family):
    step = pg.TwoSliceNetwork("X -> X'", cpds=[family("X'", "X", ["p"])])
    walk = pg.DynamicBayesianNetwork("X", step).subs({"p": "1/2"})
    assert walk.prob("X(2)=0 | X(0)=0") == sympy.Rational(1, 4)
    plates = pg.PlateModel("A -> Y(i)", cpds=[family("Y(i)", "A", ["p"])])
    assert plates.ground({"i": 2}).prob("Y(1)=1, Y(2)=1 | A=0") == sympy.Symbol("p") ** 2


def test_with_its_own_blocks_it_may_have_forty_parents(tmp_path):
    causes = [f"X{i}" for i in range(40)]
    cpd = ChainedAnd("Y", causes, ["1/2"] * 40)
    network = pg.BayesianNetwork(pg.Graph(arrows=[(x, "Y") for x in causes]), cpds=[cpd])
    network = network.subs({f"theta_{x}(1)": "1/2" for x in causes})
    assert network.prob("Y=1") == sympy.Rational(3, 4) ** 40
    assert pg.check("X0 _|_ X1", network)
    assert pg.check("X0 _|_ Y", network).explain().startswith("refuted")
    assert len(pg.sample(network, 5)) == 5
    assert "chances[0]" in str(network) and "chances[0]" in network.cpds["Y"]._repr_html_()
    assert network._repr_html_()
    with pytest.raises(pg.InputError, match=r"A table over X0.* The limit is"):
        pg.save(network, tmp_path / "a.json")


@both
@pytest.mark.parametrize("name", ["a.json", "a.bif"])
def test_it_is_saved_as_its_table_with_a_warning(family, name, tmp_path):
    network = gate(family, ["p", "1/4"])
    if name == "a.bif":
        network = network.subs({"p": "1/2", "theta_A(1)": "1/2", "theta_B(1)": "1/2"})
    with pytest.warns(UserWarning, match=f"Only the table is kept of .*{family.__name__}"):
        pg.save(network, tmp_path / name)
    back = pg.load(tmp_path / name)
    assert type(back.cpds["Y"]) is pg.TableCPD
    assert back.prob("Y=1 | A=0, B=1") == network.prob("Y=1 | A=0, B=1")


def test_a_family_of_the_package_is_stored_by_its_parameters(monkeypatch):
    monkeypatch.setattr(families.FAMILIES, "by_name", dict(families.FAMILIES.by_name))
    families.add_by_parameters(NoisyAnd)
    back = from_data(json.loads(json.dumps(to_data(gate()))))
    assert back == gate() and type(back.cpds["Y"]) is NoisyAnd


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda a: ["1/2", "1/3"], r"P\(Y \| A=no\) sums to 5/6"),
        (lambda a: [2, -1], "cannot be negative"),
        (lambda a: [1], "has 1 entries, but Y has 2 states"),
        (lambda a: None, "must list a probability for each state"),
        (lambda a: {"on": 1}, "Y has no state 'on'"),
        (lambda a: ["p", "1 - p"], "holds the symbol p, which subs could not replace"),
        (lambda a: [q := sympy.Symbol("q"), 1 - q], "holds the symbol q"),
        (lambda a: [0, 1] if a else [1, 0], "takes the label 'no' for true or false"),
        (lambda a: 1 / 0, r"Given.row, for P\(Y \| A=no\), raised ZeroDivisionError"),
    ],
)
def test_a_row_that_is_no_distribution_is_refused(function, message):
    with pytest.raises(pg.InputError, match=message):
        pg.BayesianNetwork("A -> Y", {"A": ["no", "yes"]}, [Given(function)])


def test_blocks_may_not_hold_a_symbol_that_is_no_parameter():
    class Leaky(NoisyAnd):
        def blocks(self, hidden):
            return (
                pg.TableCPD(self.child, [], ["q", "1 - q"]).within(self.states, {}).blocks(hidden)
            )

    with pytest.raises(pg.InputError, match="hold the symbol q"):
        gate(Leaky)


def test_the_rounding_of_floats_in_a_row_refutes_nothing():
    cpd = Given(lambda a: [1 - (x := math.exp(-1) + a * 2**-53), x])
    network = pg.BayesianNetwork("A -> Y", cpds=[pg.TableCPD("A", [], [0.5, 0.5]), cpd])
    assert pg.check("A _|_ Y", network).status is not pg.Status.REFUTED


def test_it_is_frozen_once_it_is_built():
    with pytest.raises(AttributeError, match=r"before it calls CPD\.__init__"):
        Given(max).function = min
    with pytest.raises(pg.InputError, match="as one entry or a list"):
        NoisyAnd("Y", "A", {"A": "p"})


def test_no_built_in_family_overrides_a_private_method():
    hooks = {name for name in dir(pg.CPD) if name[0] == "_" and not name.endswith("__")}
    kinds = [x for x in vars(models).values() if isinstance(x, type) and issubclass(x, pg.CPD)]
    below = {base for kind in kinds for base in kind.__mro__} - set(pg.CPD.__mro__)
    assert len(below) > 10
    assert {name for kind in below for name in vars(kind)} & hooks == {"_abc_impl"}
