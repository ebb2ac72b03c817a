"""The small coach, which web/coach mirrors. docs/coach.md has the method and its figures."""
