-- For the models of played hands.

create macro _money(hundredths) as hundredths::decimal(18, 0) * 0.01;

-- A stack that a history does not state is replayed as endless.
create macro _stack(hundredths) as _money(if(hundredths < 1e15::bigint, hundredths, null));

-- An enumeration is written several times as fast as text, and is text in the file.
create macro _street(number)
as (['Preflop', 'Flop', 'Turn', 'River']::enum('Preflop', 'Flop', 'Turn', 'River')[])[number + 1];

-- Over a player's decisions: 1 or 0 as the first that was a chance was taken, and null with none.
create macro _at_first(Step, chance, taken)
as nullif(max(chance::integer * (2 * (100000 - Step) + taken::integer)), 0) & 1;
