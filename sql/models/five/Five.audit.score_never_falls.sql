-- Within a category, a stronger hand never has a lower Score.
select Hand, Strength, Score, lag(Score) over (partition by Hand order by Strength) as WeakerScore
from (select distinct Hand, Strength, Score from Five) as results
qualify Score < WeakerScore
