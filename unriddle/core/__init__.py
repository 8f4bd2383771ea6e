"""Variables, expressions, models, solutions and the evaluator."""
