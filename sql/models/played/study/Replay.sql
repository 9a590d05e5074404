-- Replay: one row per seat at each moment of a hand. A moment is an action, or the dealer's:
-- returning a bet that nobody called, dealing a street, and paying out.
with hand as materialized (
    select * from PlayedHands
    where HandKey = getvariable('hand')
),

seats as materialized (
    select * from PlayedSeats
    where HandKey = getvariable('hand')
),

actions as materialized (
    select *, list_position(['Preflop', 'Flop', 'Turn', 'River'], Street) as Round
    from PlayedActions
    where HandKey = getvariable('hand')
),

bets as (
    select Player, sum(Amount) as Wagered
    from actions
    group by Player
),

setting as (select Added, Board from hand),

-- Paid is what leaves the player's stack, and Pooled what joins the pot.
events as (
    select
        Round, 2 as Turn, Step, Player as Actor, Action, Posted, Amount, ToCall,
        Amount as Paid, Amount as Pooled
    from actions
    union all by name
    select
        (select max(Round) from actions) as Round, 3 as Turn, Player as Actor,
        'Take Back' as Action, Wagered - PutIn as Amount, -Amount as Paid, Paid as Pooled
    from seats
    inner join bets using (Player)
    where Wagered > PutIn
    union all by name
    select Round, 1 as Turn, 'See' as Action
    from hand
    inner join range(2, 5) as rounds (Round) on length(Board) >= 3 * Round + 2
    union all by name
    select
        5 as Round, 1 as Turn, Player as Actor, 'Collect' as Action,
        Collected as Amount, -Collected as Paid, Paid as Pooled
    from seats
    where Collected > 0
    union all by name
    select
        5 as Round, 2 as Turn, Player as Actor, if(CashedOut, 'Cash Out', 'Side Bet') as Action,
        Won - Collected as Amount, -Amount as Paid
    from seats
    where Won != Collected
),

moments as (
    select
        *,
        row_number() over so_far as Moment,
        Added + sum(coalesce(Pooled, 0)) over so_far as PotNow,
        max(if(Round < 5, Round, null)) over so_far as Dealt
    from events
    cross join setting
    window so_far as (order by Round, Turn, Step, Actor)
),

states as (
    select
        *,
        coalesce(Player = Actor, false) as Acts,
        sum(if(Acts, Paid, 0)) over so_far as Spent,
        sum(if(Acts and Round < 5 and Posted is distinct from 'Ante', Paid, 0))
            over (partition by Player, Round order by Moment) as Bet,
        bool_or(Acts and Action = 'Fold') over so_far as HasFolded,
        not HasFolded or (Acts and Action = 'Fold') as WasIn
    from moments
    cross join seats
    window so_far as (partition by Player order by Moment)
),

-- A call can win from each player only as much as the caller will have put in.
priced as (
    select *, max(if(Acts, Spent - Paid + ToCall, null)) over (partition by Moment) as Reach
    from states
)

select
    Moment,
    Step,
    ['Preflop', 'Flop', 'Turn', 'River'][Dealt] as Street,
    if(Dealt > 1, left(Board, 3 * Dealt + 2), null) as Board,
    Seat,
    Player,
    Position,
    Hole,
    if(Acts or (Action = 'See' and WasIn), coalesce(Posted, Action), null) as Action,
    if(Acts and Amount != 0, Amount, null)::decimal(18, 2) as Amount,
    PotNow::decimal(18, 2) as Pot,
    (Stack - Spent)::decimal(18, 2) as Stack,
    Bet::decimal(18, 2) as Bet,
    HasFolded,
    if(Acts and ToCall > 0, ToCall, null) as ToCall,
    if(
        Acts and ToCall > 0,
        ToCall / (Added + sum(if(Acts, Reach, least(Spent, Reach))) over at_once),
        null
    ) as PotOdds,
    IsHero,
    Game,
    Currency,
    -- Our ranking is not known to be the site's where it gave no known hand a Strength.
    WasIn
    and Round < 5
    and Posted is null
    and count_if(WasIn) over at_once > 1
    and bool_and(Hole is not null or not WasIn) over at_once
    and (Game != 'short-deck' or count(Strength) over () > 0) as HasEquity
from priced
window at_once as (partition by Moment)
order by Moment, Seat
