-- What was my equity in each hand of a file? An empty cell is read as null, which would give null.
select Hero, Villain, Board, equity(Hero, Villain, coalesce(Board, '')) as Equity
from read_csv('sql/examples/all_ins.csv')
order by Equity;
