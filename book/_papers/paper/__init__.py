"""Printed papers: what ``sheet`` and ``exam`` share."""
