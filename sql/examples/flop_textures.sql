-- How often does each texture of flop come?
select
    Suits,
    Pairing,
    sum(FlopEquiv)::bigint as Count,
    Count / sum(sum(FlopEquiv)) over () as Probability
from Flops
group by Suits, Pairing
order by Count desc;
