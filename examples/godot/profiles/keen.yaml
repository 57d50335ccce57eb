# Catches the example's rusher in the warehouse about three times in four.
sight: {fov: 90}
hearing: {radius: 5.5}
awareness: {gain: 1.3}
move: {chase_speed: 4.1}
