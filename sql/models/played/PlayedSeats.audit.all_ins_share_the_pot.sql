-- An all-in's equities and shares each make one pot, and luck only moves money between players.
select HandKey, sum(AllInEquity) as Equities, sum(AllInShare) as Shares
from PlayedSeats
where AllInEquity is not null
group by HandKey
having
    abs(Equities - 1) > 1e-9
    or abs(Shares - 1) > 1e-9
    or (not bool_or(CashedOut) and abs(sum(ExpectedNet - Net)) > 1e-9 * sum(PutIn + Won))
