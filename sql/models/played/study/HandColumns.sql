-- HandColumns: one row per hand, with what PlayedSeats does not say of it, and its flop's texture.
select
    PlayedHands.* exclude (Site, PlayedAt, Game, Currency, BigBlind, Stake),
    Suits || ' ' || Pairing as Texture
from PlayedHands
left join Flops using (FlopIndex)
