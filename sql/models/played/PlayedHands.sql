-- PlayedHands: one row per hand that balances.
select
    * replace (
        _money(SmallBlind) as SmallBlind,
        _money(BigBlind) as BigBlind,
        _money(Ante) as Ante,
        _money(Pot) as Pot,
        _money(Added) as Added,
        _money(Fees) as Fees,
        if(Game = 'short-deck', null, FlopIndex) as FlopIndex,
        _street(AllInStreet) as AllInStreet
    ),
    case
        when not IsEntered and Board is null then 'Walk'
        else ['Limped', 'Raised', '3-Bet', '4-Bet+'][least(PreflopRaises, 3) + 1]
    end as PotType
from SoundHands
left join RealFlops using (FlopMask)
