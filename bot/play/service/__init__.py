"""Transactions and due work, with no Discord in them."""
