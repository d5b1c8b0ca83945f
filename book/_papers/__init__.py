"""The book's problems and questions, made into quizzes, tutorial sheets and exams."""
