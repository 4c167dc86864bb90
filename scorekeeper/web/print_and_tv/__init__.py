"""The table on paper and on a big screen."""
