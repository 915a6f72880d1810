(** * The naive Markov model is logistic, for any number of features (chapter 10) *)

From mathcomp Require Import all_ssreflect all_algebra.
From PGM Require Import Statements Marginals.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Logistic.
Variables (R : realFieldType) (W : zmodType) (exp : W -> R) (n : nat) (w0 : W) (w : 'I_n -> W).
Implicit Types a b : outcome (naive n).
Hypothesis laws : exponential exp.

Let label : {set naive n} := [set None].
Let weight a := \prod_v naive_potential exp w0 w v a.
Let with_label (y : bool) a : outcome (naive n) := [ffun v => if v is Some _ then a v else y].

Lemma exp_zero : exp 0 = 1.
Proof. by apply: (mulIf (lt0r_neq0 (laws.1 0))); rewrite -laws.2 addr0 mul1r. Qed.

(** Summing out the label leaves two terms. *)
Lemma sum_over_label (f : outcome (naive n) -> R) a :
  marginal f (~: label) a = f (with_label true a) + f (with_label false a).
Proof.
rewrite /marginal (partition_big (fun b => b None) predT) // big_bool.
suff one y : \sum_(b | agree (~: label) a b && (b None == y)) f b = f (with_label y a).
  by rewrite !one.
apply: big_pred1 => b; apply/andP/eqP => [[/agreeP ab /eqP <-]|->].
  by apply/ffunP => -[i|]; rewrite ffunE // ab // !inE.
by split; [apply/agreeP => -[i|]; rewrite !inE ffunE | rewrite ffunE].
Qed.

(** The potentials multiply to exp(score) if y = 1, and to 1 if y = 0. *)
Lemma weight_at y a : weight (with_label y a) = exp (score w0 w a *+ y).
Proof.
rewrite /weight (bigD1 None) //= (reindex_omap Some id) //=; last by case.
rewrite /score mulrnDl laws.2 -sumrMnl (big_morph exp laws.2 exp_zero) ffunE; congr (_ * _).
by apply: eq_big => i; rewrite ?eqxx // !ffunE -mulnb mulrnA.
Qed.

Lemma weight_share a : a None = true ->
  weight a / marginal weight (~: label) a = sigmoid exp (score w0 w a).
Proof.
move=> is_one; have {1}-> : a = with_label true a by apply/ffunP => -[i|]; rewrite ffunE.
rewrite sum_over_label !weight_at mulr1n mulr0n /sigmoid -[0](subrr (score w0 w a)) laws.2.
by rewrite -[X in _ / (X + _)]mulr1 -mulrDr invfM mulrA divff // lt0r_neq0 // laws.1.
Qed.

End Logistic.

(** The partition function cancels, so the Markov network gives what the CRF does. *)
Theorem naive_markov_logistic_holds : naive_markov_logistic.
Proof.
move=> R W exp n w0 w P phi weight label laws [total normalized] a is_one.
split; last exact: weight_share.
rewrite -(weight_share w0 w laws is_one) /conditional setUCr marginal_all normalized.
by rewrite (eq_marginal _ _ normalized) /marginal -mulr_suml invf_div mulrA divfK ?lt0r_neq0.
Qed.
