# The melee recipe: it wanders, pursues on sight, attacks in range and pursues again when out of range. It goes back to
# wandering when sight is lost or the target is dead.
#
# It departs from the recipe in that walls block its sight, and that the target's death is a catch, which ends the
# episode. Two blows take an intruder's usual health.

# Its brain pursues whatever it sees, so chase_radius plays no part.
sight: {fov: 120, near_radius: 0, chase_radius: 0, detection_radius: 8, lose_interest_radius: 8}
hearing: {radius: 0}
awareness: {model: instant}
move: {patrol_speed: 1, chase_speed: 4.4}
patrol: {wander_radius: 4, wander_interval: 4}
attack: {range: 2, wind_up: 0.2, damage: 50, cooldown: 0.5}
brain:
  decision_tree:
    if: sees and not target_dead
    then:
      if: in_range
      then: attack
      else: {name: pursue, do: chase}
    else: wander
kinds:
  # The same fighter for a gate: it walks its route instead, which a player can learn.
  gatekeeper:
    move.patrol_speed: 1.8
    brain:
      decision_tree:
        if: sees and not target_dead
        then: {if: in_range, then: attack, else: {name: pursue, do: chase}}
        else: patrol
