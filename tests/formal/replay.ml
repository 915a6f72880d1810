(* Reads one certificate from each line of standard input, and prints "accept" or "refuse".

   A line is a row of natural numbers, as second_checker.py writes it. A list starts with its
   length, a choice starts with the number of its case, and a record has its fields in order. *)

let read_certificate line =
  let source = Stdlib.Scanf.Scanning.from_string line in
  let number () = Stdlib.Scanf.bscanf source " %u" Stdlib.Fun.id in
  let rec unary k = if k = 0 then O else S (unary (k - 1)) in
  let natural () = unary (number ()) in
  let flag () = number () = 1 in
  let pair first second () = let x = first () in (x, second ()) in
  let list item () =
    let rec items k = if k = 0 then [] else let x = item () in x :: items (k - 1) in
    items (number ()) in
  let naturals = list natural in
  let pairs = list (pair natural natural) in
  let independence () =
    let left_side = naturals () in
    let right_side = naturals () in
    let given = naturals () in
    { left_side; right_side; given; context = pairs () } in
  let graph () =
    let nodes = naturals () in
    let arrows = pairs () in
    { nodes; arrows; lines = pairs () } in
  let formula () = if flag () then IMap (graph ()) else Independence (independence ()) in
  let model () =
    let states = list naturals () in
    let hidden = naturals () in
    { states; hidden; blocks = list (pair naturals (list naturals)) () } in
  let statement () =
    let model_of = if flag () then Some (model ()) else None in
    let claim = independence () in
    let assuming = list formula () in
    let only_positive = flag () in
    { model_of; claim; assuming; only_positive; any_states = flag () } in
  let rec proof () = steps (number ())
  and steps k =
    if k = 0 then NoStep else
    let rest () = steps (k - 1) in
    match number () with
    | 0 -> let fact = natural () in Assumption (fact, rest ())
    | 1 -> let lemma, its_proof = pair independence proof () in Have (lemma, its_proof, rest ())
    | 2 ->
      let rule = if flag () then Intersection else Contraction in
      let first, second = pair natural natural () in
      Graphoid (rule, first, second, rest ())
    | 3 -> let summed = naturals () in SumOut (summed, rest ())
    | 4 -> let side = naturals () in Split (side, rest ())
    | _ -> Stdlib.failwith "There is no such rule." in
  let statement_of, proof_of = pair statement proof () in
  Stdlib.Scanf.bscanf source " %!" ();
  { statement_of; proof_of }

let () =
  try
    while true do
      let certificate = read_certificate (Stdlib.read_line ()) in
      Stdlib.print_endline (if check certificate then "accept" else "refuse")
    done
  with End_of_file -> ()
