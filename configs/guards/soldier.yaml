# Soldiers who work together: they call out, search by where the intruder could have gone, and need two blows.
hearing: {radius: 5}
move: {separation: 0.8}
search: {method: occupancy, duration: 12}
call_out: {radius: 20, delay: 1}
attack: {range: 1.2, damage: 50, cooldown: 0.5}
