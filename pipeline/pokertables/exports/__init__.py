"""Exports for BI tools: one module a target, all driven by the catalog."""
