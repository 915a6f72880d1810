"""State a claim about a graphical model. Get a proof that you can read, or an exact counterexample.

>>> import pgmsym as pg
>>> print(pg.check("D _|_ I", "D -> G <- I").status, pg.check("D _|_ I | G", "D -> G <- I").status)
proved refuted

Each name is imported when it is first used, so importing the package loads nothing heavy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pgmsym import analysis, examples, graphs, numeric, strategies, theorems
    from pgmsym.analysis import conjecture
    from pgmsym.checking import Fault, ProofReport, Status, Verdict, check, check_proof, recheck
    from pgmsym.errors import CertificateError, InputError
    from pgmsym.formats import load
    from pgmsym.models import (
        CRF,
        BayesianNetwork,
        ConditionalBayesianNetwork,
        DeterministicCPD,
        EncapsulatedCPD,
        Factor,
        Feature,
        GaussianCPD,
        GaussianNetwork,
        Joint,
        LinearGaussianCPD,
        LogisticCPD,
        LogLinearModel,
        MarkovNetwork,
        Model,
        MultiplexerCPD,
        NoisyOrCPD,
        Normal,
        Rule,
        RuleCPD,
        SoftmaxCPD,
        TableCPD,
        TreeCPD,
        hopfield,
        ising,
        linear_chain_crf,
        pairwise_mrf,
        potts,
        rbm,
    )
    from pgmsym.notation import Graph, Independence, parse_claim

__version__ = "0.1.0"
__all__ = [
    "CRF",
    "BayesianNetwork",
    "CertificateError",
    "ConditionalBayesianNetwork",
    "DeterministicCPD",
    "EncapsulatedCPD",
    "Factor",
    "Fault",
    "Feature",
    "GaussianCPD",
    "GaussianNetwork",
    "Graph",
    "Independence",
    "InputError",
    "Joint",
    "LinearGaussianCPD",
    "LogLinearModel",
    "LogisticCPD",
    "MarkovNetwork",
    "Model",
    "MultiplexerCPD",
    "NoisyOrCPD",
    "Normal",
    "ProofReport",
    "Rule",
    "RuleCPD",
    "SoftmaxCPD",
    "Status",
    "TableCPD",
    "TreeCPD",
    "Verdict",
    "analysis",
    "check",
    "check_proof",
    "conjecture",
    "examples",
    "graphs",
    "hopfield",
    "ising",
    "linear_chain_crf",
    "load",
    "numeric",
    "pairwise_mrf",
    "parse_claim",
    "potts",
    "rbm",
    "recheck",
    "strategies",
    "theorems",
]

_PACKAGES = ("analysis", "examples", "graphs", "numeric", "strategies", "theorems")
_HOMES = {
    "errors": ("CertificateError", "InputError"),
    "notation": ("Graph", "Independence", "parse_claim"),
    "formats": ("load",),
    "analysis": ("conjecture",),
    "checking": ("Fault", "ProofReport", "Status", "Verdict", "check", "check_proof", "recheck"),
}


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f"pgmsym.{name}")
    if name not in __all__:
        raise AttributeError(f"module 'pgmsym' has no attribute {name!r}")
    home = next((home for home, names in _HOMES.items() if name in names), "models")
    globals()[name] = getattr(import_module(f"pgmsym.{home}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
