format: jb-book
root: book/index
parts:
  - caption: I. Fitting is not generalising
    numbered: 1
    chapters:
      - file: book/chapters/generalisation
      - file: book/chapters/capacity
      - file: book/chapters/bias-variance
  - caption: II. Choosing and improving a model
    numbered: 1
    chapters:
      - file: book/chapters/cross-validation
      - file: book/chapters/regularisation
      - file: book/chapters/early-stopping-and-ensembles
  - caption: III. Judging a classifier
    numbered: 1
    chapters:
      - file: book/chapters/metrics
      - file: book/chapters/thresholds
      - file: book/chapters/fairness
      - file: book/chapters/fairness-criteria
  - caption: IV. Why learning is possible at all
    numbered: 1
    chapters:
      - file: book/chapters/inductive-bias
      - file: book/chapters/curse-of-dimensionality
      - file: book/chapters/no-free-lunch
  - caption: V. Beyond the lectures
    numbered: 1
    chapters:
      - file: book/chapters/evaluation-mistakes
      - file: book/chapters/double-descent
  - caption: VI. Putting a number on it
    numbered: 1
    chapters:
      - file: book/chapters/error-bars
      - file: book/chapters/numbers-and-probabilities
      - file: book/chapters/your-own-data
  - caption: VII. From theory to today's models
    numbered: 1
    chapters:
      - file: book/chapters/guarantees
      - file: book/chapters/neural-networks
      - file: book/chapters/benchmarks
  - caption: Practice and coursework
    chapters:
      - file: book/revise
      - file: book/coursework/index
      - glob: book/coursework/[0-9]*
  - caption: Reference
    chapters:
      - file: book/reference/notation
      - file: book/reference/glossary
      - file: book/reference/formulas
      - file: book/reference/lecture-map
      - file: book/reference/data
      - file: book/reference/genlib
      - file: book/reference/references
  - caption: Guide
    chapters:
      - file: book/guide/students
      - file: book/guide/lecturers
      - file: book/guide/slides
      - file: book/guide/gallery
      - file: book/guide/quizzes
      - file: book/guide/papers
      - file: book/guide/marking
      - file: book/guide/marking-reference
      - file: book/guide/writing-assignments
      - file: book/guide/writing-practice
      - file: book/guide/publishing
      - file: book/guide/contributing
      - file: book/guide/performance
