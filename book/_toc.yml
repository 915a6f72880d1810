format: jb-book
root: index
parts:
  - caption: In your browser
    chapters:
      - file: playground
      - file: progress
      - file: homework
  - caption: The course
    numbered: 1
    chapters:
      - file: chapters/01-probability
      - file: chapters/02-independence
      - file: chapters/03-graphs
      - file: chapters/04-bayesian-networks
      - file: chapters/05-d-separation
      - file: chapters/06-equivalence
      - file: chapters/07-markov-networks
      - file: chapters/08-markov-properties
      - file: chapters/09-between
      - file: chapters/10-log-linear
      - file: chapters/11-context
      - file: chapters/12-influence
      - file: chapters/13-time
      - file: chapters/14-relational
      - file: chapters/15-testing
  - caption: Back matter
    chapters:
      - file: manual/catalogue
      - file: bibliography
      - file: genindex
  - caption: The manual
    chapters:
      - file: manual/start
      - file: manual/notation
      - file: manual/claims
      - file: manual/inequalities
      - file: manual/certificates
        sections:
          - file: manual/certificate-format
          - file: manual/certificate-arithmetic
          - file: manual/certificate-rules
      - file: manual/trust
      - file: manual/coq
      - file: manual/models
      - file: manual/local-models
      - file: manual/learning
      - file: manual/templates
      - file: manual/no-model
      - file: manual/graphs
      - file: manual/proofs
      - file: manual/testing
      - file: manual/display
      - file: manual/files
      - file: manual/limits
      - file: manual/speed
      - file: manual/exercises
      - file: manual/answers
      - file: manual/instructors
      - file: manual/book
      - file: manual/command
      - file: manual/options
      - file: manual/api
        sections:
          - file: manual/api/pgmsym
          - file: manual/api/graphs
          - file: manual/api/analysis
          - file: manual/api/numeric
          - file: manual/api/learning
          - file: manual/api/formats
          - file: manual/api/strategies
          - file: manual/api/display
          - file: manual/api/exercises
          - file: manual/api/grading
          - file: manual/api/theorems
          - file: manual/api/examples
      - file: manual/developing
