(* Each line is lists of numbers, parted by semicolons. The first list is the numbers of states. *)
let numbers text =
  Stdlib.(String.split_on_char ' ' text |> List.filter (( <> ) "") |> List.map int_of_string)

let () =
  try
    while true do
      let lists = Stdlib.(List.map numbers (String.split_on_char ';' (read_line ()))) in
      match answer (Stdlib.List.hd lists) (Stdlib.List.tl lists) with
      | Some holds -> print_endline (string_of_bool holds)
      | None -> failwith "That is no question."
    done
  with End_of_file -> ()
