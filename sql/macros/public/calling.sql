-- How a macro that reads a table takes its arguments, and gives its answer or its error.
--
-- Each is one subquery. Its first CTE, `_given`, holds the user's arguments with nothing else in
-- scope, so that no name of ours can capture a column of theirs. Table macros take over from there,
-- by the CTE's name: DuckDB would refuse nested calls if the arguments themselves were passed on.
--
-- The scoring macros need none of this where they can do without a subquery: see slots.sql.
--
-- Select from a table by its plain name: database/connections.py puts our catalog before it, and
-- before each macro, so that none of the user's can stand in.
--
-- A second `create macro` of one name is an overload: warehouse/sqlfiles.py joins them.

-- In a macro's subquery, a window function would run over one row and random() only once: both
-- silently wrong. DuckDB refuses them where a `where`, which this always passes, uses their alias.
create macro _is_plain(argument) as argument is null or true;

-- A failing cast raises only on the rows that reach it, which error() in a subquery does not.
create macro _raise(message) as message::integer;

create macro _bad_cards(problem) as 'bad cards: ' || problem;

create macro _refuse(problem) as _raise(_bad_cards(problem));

-- A table that is named here may be absent. It then reads as empty, and the rows that need it fail.
create macro _missing(name)
as 'missing table: ' || name || _if(
    _is_standard_deck(),
    ' is not in this database. Run `pokertables build ' || name || '`, '
    || 'then connect again, or export again with that table',
    ' needs the standard deck'
);

-- The subquery gives an outcome. Raising outside it spares the rows that a caller's case excludes.
create macro _outcome(answer, message) as { 'answer': answer, 'message': message };

create macro _answer(outcome)
as list_transform(
    [outcome], lambda _found: _if(_raise(_found.message) is null, _found.answer, null)
)[1];
