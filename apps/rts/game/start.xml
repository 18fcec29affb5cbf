<start>
  <Battle name="Three Banners" briefing="Hold more banners than the enemy, or break their army." units="600"/>
</start>
