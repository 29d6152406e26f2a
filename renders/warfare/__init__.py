"""The ``warfare`` rule set in pictures, words and buttons. Every ruling shown here is asked of the engine."""
