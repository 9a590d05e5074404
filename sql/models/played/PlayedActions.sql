-- PlayedActions: one row per action of a hand that balances.
with actions as (
    select
        *,
        Decision > 0 as IsDecision,
        Deed in ('Bet', 'Raise') as Raises,
        greatest(Amount - ToCall, 0) as Beyond
    from ReplayedActions
),

hands as (select TextIndex, HandKey from SoundHands),

seats as (select SeatRow, Player from ReplayedSeats)

select
    HandKey,
    Step,
    _street(Street) as Street,
    Player,
    (
        ['Post', 'Fold', 'Check', 'Call', 'Bet', 'Raise']
        ::enum('Post', 'Fold', 'Check', 'Call', 'Bet', 'Raise')[]
    )[Decision + 1] as Action,
    if(IsDecision, null, Deed) as Posted,
    _money(Amount) as Amount,
    _money(PotBefore) as PotBefore,
    IsAllIn,
    if(IsDecision, _money(ToCall), null) as ToCall,
    if(IsDecision, RaisesBefore, null) as RaisesBefore,
    if(IsDecision, PlayersLeft, null) as PlayersLeft,
    if(IsDecision, InPosition, null) as InPosition,
    if(IsDecision, _stack(EffectiveStack), null) as EffectiveStack,
    if(Raises, _money(OnStreet), null) as RaiseTo,
    if(Raises, Beyond / nullif(actions.PotBefore + actions.ToCall, 0), null) as PotFraction
from actions
inner join hands using (TextIndex)
inner join seats using (SeatRow)
