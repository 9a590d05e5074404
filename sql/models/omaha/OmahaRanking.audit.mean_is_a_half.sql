-- Between two random hands, each deal that one wins the other loses.
select
    sum(Combinations * (2 * Wins + Ties)) as HalfPots,
    sum(Combinations * Deals) as Pots,
    sum(Combinations * Equity) / sum(Combinations) as MeanEquity
from OmahaRanking
having HalfPots != Pots or abs(MeanEquity - 0.5) > 1e-12
