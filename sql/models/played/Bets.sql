-- Bets: one row per action, with the chips that it adds. Live chips count towards calling a bet.
with blinds as (
    select TextIndex, min(Place) as FirstSmallBlind
    from ParsedActions
    where Deed = 'Small Blind'
    group by TextIndex
),

stated as (
    select
        ParsedActions.*,
        Deed in ('Raise', 'Straddle') as StatesTotal,
        case
            when StatesTotal or Deed in ('Ante', 'Missed Blind', 'Fold', 'Check') then 0
            -- A small blind after the hand's own makes up for one that was missed.
            when Deed = 'Small Blind' and Place > FirstSmallBlind then 0
            when Deed = 'Both Blinds' then least(Stated, if(Betting = 'Limit', Low, High))
            else Stated
        end as LiveAdded
    from ParsedActions
    inner join ParsedHands using (TextIndex)
    left join blinds using (TextIndex)
),

-- A raise states the player's total for the street. In already are the total that they last
-- stated, and what they added since.
raisers as (
    select TextIndex, Seat, Street
    from stated
    where StatesTotal
),

totals as (
    select TextIndex, Seat, Street, Place, Stated, sum(LiveAdded) over own as AddedSoFar
    from stated
    semi join raisers using (TextIndex, Seat, Street)
    window own as (partition by TextIndex, Seat, Street order by Place rows unbounded preceding)
    qualify StatesTotal
),

in_already as (
    select
        TextIndex,
        Place,
        (AddedSoFar + lag(Stated - AddedSoFar, 1, 0) over own)::decimal(18, 2) as Already
    from totals
    window own as (partition by TextIndex, Seat, Street order by Place)
),

added as (
    select
        *,
        (coalesce(Stated, 0) - coalesce(Already, 0))::decimal(18, 2) as Amount,
        if(StatesTotal, Amount, LiveAdded) as Live
    from stated
    left join in_already using (TextIndex, Place)
)

select
    TextIndex,
    Seat,
    Street,
    Deed,
    Amount,
    Live,
    IsAllIn,
    IsAfterRun,
    (Amount > 0) = (Deed not in ('Fold', 'Check')) and Amount >= 0 as IsPossible,
    count(*) over so_far as Step,
    (sum(Amount) over so_far)::decimal(18, 2) - Amount as BetBefore,
    count(if(Deed = 'Raise', 1, null)) over so_far - (Deed = 'Raise')::integer as RaisesBefore
from added
window so_far as (partition by TextIndex order by Place rows unbounded preceding)
