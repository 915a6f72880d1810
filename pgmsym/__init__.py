"""State a claim about a graphical model. Get a proof that you can read, or an exact counterexample.

>>> import pgmsym as pg
>>> print(pg.check("D _|_ I", "D -> G <- I").status, pg.check("D _|_ I | G", "D -> G <- I").status)
proved refuted

Each name is imported when it is first used, so importing the package loads nothing heavy.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from pgmsym.version import VERSION

if TYPE_CHECKING:
    import pgmsym.exercises as exercises
    from pgmsym import (
        analysis,
        examples,
        formats,
        grading,
        graphs,
        learning,
        numeric,
        strategies,
        theorems,
    )
    from pgmsym.analysis import audit, conjecture
    from pgmsym.checking import Status, Verdict, check, recheck
    from pgmsym.errors import CertificateError, InputError
    from pgmsym.formats import load, save
    from pgmsym.grading import Exercise
    from pgmsym.learning import fit
    from pgmsym.models import (
        CPD,
        CRF,
        Attribute,
        BayesianNetwork,
        ChainGraphNetwork,
        ConditionalBayesianNetwork,
        Dataset,
        Dependency,
        DeterministicCPD,
        DynamicBayesianNetwork,
        EncapsulatedCPD,
        Factor,
        Feature,
        GaussianCPD,
        GaussianMarkovNetwork,
        GaussianNetwork,
        HiddenMarkovModel,
        Joint,
        LinearDynamicalSystem,
        LinearGaussianCPD,
        LogisticCPD,
        LogLinearModel,
        MarkovChain,
        MarkovNetwork,
        Model,
        MultiplexerCPD,
        NoisyOrCPD,
        NonlinearSystem,
        Normal,
        Parent,
        PlateModel,
        RelationalMarkovNetwork,
        RelationalModel,
        Rule,
        RuleCPD,
        Skeleton,
        SoftmaxCPD,
        StateObservationModel,
        TableCPD,
        TemplateFactor,
        TemplateFeature,
        TreeCPD,
        TwoSliceNetwork,
        hopfield,
        ising,
        linear_chain_crf,
        pairwise_mrf,
        potts,
        rbm,
    )
    from pgmsym.notation import Graph, Independence, parse_claim
    from pgmsym.numeric import sample
    from pgmsym.written import Fault, ProofReport, check_proof

__version__ = VERSION
__all__ = [
    "CPD",
    "CRF",
    "Attribute",
    "BayesianNetwork",
    "CertificateError",
    "ChainGraphNetwork",
    "ConditionalBayesianNetwork",
    "Dataset",
    "Dependency",
    "DeterministicCPD",
    "DynamicBayesianNetwork",
    "EncapsulatedCPD",
    "Exercise",
    "Factor",
    "Fault",
    "Feature",
    "GaussianCPD",
    "GaussianMarkovNetwork",
    "GaussianNetwork",
    "Graph",
    "HiddenMarkovModel",
    "Independence",
    "InputError",
    "Joint",
    "LinearDynamicalSystem",
    "LinearGaussianCPD",
    "LogLinearModel",
    "LogisticCPD",
    "MarkovChain",
    "MarkovNetwork",
    "Model",
    "MultiplexerCPD",
    "NoisyOrCPD",
    "NonlinearSystem",
    "Normal",
    "Parent",
    "PlateModel",
    "ProofReport",
    "RelationalMarkovNetwork",
    "RelationalModel",
    "Rule",
    "RuleCPD",
    "Skeleton",
    "SoftmaxCPD",
    "StateObservationModel",
    "Status",
    "TableCPD",
    "TemplateFactor",
    "TemplateFeature",
    "TreeCPD",
    "TwoSliceNetwork",
    "Verdict",
    "analysis",
    "audit",
    "check",
    "check_proof",
    "conjecture",
    "examples",
    "exercises",
    "fit",
    "formats",
    "grading",
    "graphs",
    "hopfield",
    "ising",
    "learning",
    "linear_chain_crf",
    "load",
    "numeric",
    "pairwise_mrf",
    "parse_claim",
    "potts",
    "rbm",
    "recheck",
    "sample",
    "save",
    "strategies",
    "theorems",
]

_HOMES = {
    "errors": ("CertificateError", "InputError"),
    "notation": ("Graph", "Independence", "parse_claim"),
    "formats": ("load", "save"),
    "numeric": ("sample",),
    "learning": ("fit",),
    "grading": ("Exercise",),
    "analysis": ("audit", "conjecture"),
    "checking": ("Status", "Verdict", "check", "recheck"),
    "written": ("Fault", "ProofReport", "check_proof"),
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'pgmsym' has no attribute {name!r}")
    if find_spec(f"pgmsym.{name}"):
        return import_module(f"pgmsym.{name}")
    home = next((home for home, names in _HOMES.items() if name in names), "models")
    globals()[name] = getattr(import_module(f"pgmsym.{home}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
