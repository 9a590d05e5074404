"""The tables, a module a family. Its SQL models and audits are in sql/models/<family>/."""
