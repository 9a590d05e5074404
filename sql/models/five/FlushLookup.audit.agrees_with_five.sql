-- Each of Five's F rows is found under its key, with its results.
select FiveCards
from Five
anti join FlushLookup
    on Five.RankKey = FlushLookup.FlushKey and Five.Strength = FlushLookup.Strength
where Type = 'F'
