(** The checker of book/formal/Checker.v, as an OCaml function for replay.ml to call. *)

From Coq Require Import ExtrOcamlBasic.
From PGM Require Checker.

Set Warnings "-extraction-opaque-accessed,-extraction-reserved-identifier".
Extraction "extracted.ml" Checker.check.
