import pytest

# So that its failed assertions show their values.
pytest.register_assert_rewrite("tests.browser.tour")
