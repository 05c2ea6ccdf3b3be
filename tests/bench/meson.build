benchmark('plan', executable('bench_plan', 'plan.c', dependencies: test_dep))
