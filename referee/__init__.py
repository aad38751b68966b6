"""An offline voice referee for Moose Master."""
