"""The theorems that are proved for all sizes in Coq: their links, their sources, and compiling."""
