-- KnownHoles: one row per player whose cards are all known, for the kernels to score.
-- BoardMask is 0 for one who has no final hand, or whose cards no deck could have dealt.
select
    TextIndex,
    Seat,
    Game,
    CardMask,
    case
        when
            IsRanked and IsWellDealt and not HasFolded
            and CardMask & BoardMask = 0 and (CardMask | BoardMask) % (1::bigint << LowestCard) = 0
            then BoardMask
        else 0
    end as BoardMask
from Stakes
inner join ParsedHands using (TextIndex)
left join Boards using (TextIndex)
where bit_count(CardMask) = HoleSize
