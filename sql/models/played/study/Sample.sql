-- Sample: one of the Chosen, if there is any.
select PlayedAt from Chosen limit 1 -- noqa: AM09
