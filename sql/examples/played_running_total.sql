-- What have I won so far, and what would I have won had every all-in paid its equity?
select
    Currency,
    row_number() over so_far as Hands,
    PlayedAt,
    sum(Net) over so_far as Net,
    round(sum(ExpectedNet) over so_far, 2) as ExpectedNet
from PlayedSeats
where IsHero
window so_far as (partition by Currency order by PlayedAt, HandKey)
order by Currency, Hands;
