-- What have I won so far, and what would I have won had every all-in paid its equity?
-- ShowdownNet is the blue line, and NonShowdownNet the red.
select
    Game,
    Currency,
    row_number() over so_far as Hands,
    PlayedAt,
    sum(Net) over so_far as Net,
    round(sum(ExpectedNet) over so_far, 2) as ExpectedNet,
    sum(ShowdownNet) over so_far as ShowdownNet,
    sum(NonShowdownNet) over so_far as NonShowdownNet
from PlayedSeats
where IsHero
window so_far as (partition by Game, Currency order by PlayedAt, HandKey)
order by Game, Currency, Hands;
