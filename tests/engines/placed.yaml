# Its band holds from the start, so a run keeps the patrols as they are drawn.
levels: [patrols.yaml]
intruders: {rusher: {}}
patrols: {}
targets: [{metric: timeout_rate, max: 0.5}]
tuning: {analyze: false}
