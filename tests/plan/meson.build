suites += {'planner': {'sources': files('planner.c')}, 'plan_cheapest': {'sources': files('cheapest.c')}}
